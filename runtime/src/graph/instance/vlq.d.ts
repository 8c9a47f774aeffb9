// The package has types, but its `exports` map hides them.
declare module "vlq" {
  export function encode(values: number[]): string;
  export function decode(text: string): number[];
}
