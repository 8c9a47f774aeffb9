/** Every dialog about files and projects. Mount it once. */
export function FileDialogs() {
  return null;
}
