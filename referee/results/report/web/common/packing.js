/** @param {string} id */
export const textOf = (id) => document.getElementById(id)?.textContent ?? "";

/** The inverse of `packed` in packing.cpp. @param {string} packed @returns {Promise<any>} */
export function unpackText(packed) {
  const letters = atob(packed);
  const bytes = new Uint8Array(letters.length).map((_, index) => letters.charCodeAt(index));
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"))).json();
}

/** @param {string} id */
export const unpack = (id) => unpackText(textOf(id));
