export function Viewport() {
  return <canvas aria-label="Viewport" />;
}
