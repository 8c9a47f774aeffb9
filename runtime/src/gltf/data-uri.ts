/** Its data is base64 if it says so, and otherwise bytes with percent escapes. */
export function decodeDataUri(uri: string): Uint8Array {
  const comma = uri.indexOf(",");
  const data = uri
    .slice(comma + 1)
    .replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
  const text = /;base64$/i.test(uri.slice(0, comma)) ? atob(data.replaceAll("-", "+").replaceAll("_", "/")) : data;
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}
