// What page.py put in the page. Its arrays stay packed until a view needs them.

export const data = JSON.parse(document.getElementById("data").textContent);

/** Undoes packing.py. The result is a function from up to four indices to a value. */
async function unpack({ shape, scale, differenced, text }) {
  const planes = await inflate(text);
  const count = planes.length / 4;
  const steps = new Int32Array(count);
  for (let n = 0; n < count; n++) {
    let folded = 0;
    for (let plane = 0; plane < 4; plane++) folded |= planes[plane * count + n] << (8 * plane);
    steps[n] = (folded >>> 1) ^ -(folded & 1);
  }
  const strides = shape.map((_, axis) => shape.slice(axis + 1).reduce((a, b) => a * b, 1));
  for (const axis of differenced) addUp(steps, strides[axis], shape[axis]);
  const [first, second = 0, third = 0] = strides;
  return (i, j = 0, k = 0, l = 0) => steps[i * first + j * second + k * third + l] / scale;
}

async function inflate(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length).map((_, n) => characters.charCodeAt(n));
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Running sums along one axis, in place. */
function addUp(values, stride, length) {
  for (let start = 0; start < values.length; start += stride * length) {
    for (let n = start + stride; n < start + stride * length; n++) values[n] += values[n - stride];
  }
}

const unpacking = new Map();

/** Gives `owner` a function for each array in `owner.packed`, under the same name. */
export function load(owner) {
  if (!unpacking.has(owner)) {
    const arrays = Object.entries(owner.packed);
    const added = arrays.map(async ([name, packed]) => (owner[name] = await unpack(packed)));
    unpacking.set(owner, Promise.all(added));
  }
  return unpacking.get(owner);
}
