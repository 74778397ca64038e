/** A set of positions in the list of machines. At one bit each, even a scope that takes every machine is cheap. */
export type Bits = Readonly<Uint32Array>;

export const noBits: Bits = new Uint32Array(0);

export function bitsOf(positions: readonly number[]): Bits {
  const bits = new Uint32Array(positions.reduce((words, at) => Math.max(words, (at >> 5) + 1), 0));
  for (const at of positions) bits[at >> 5] = (bits[at >> 5] ?? 0) | (1 << (at & 31));
  return bits;
}

export function union(all: readonly Bits[]): Bits {
  const sets = all.filter(({ length }) => length > 0);
  if (sets.length < 2) return sets[0] ?? noBits;
  const bits = new Uint32Array(sets.reduce((words, set) => Math.max(words, set.length), 0));
  for (const set of sets) for (let at = 0; at < set.length; at++) bits[at] = (bits[at] ?? 0) | (set[at] ?? 0);
  return bits;
}

function masked(set: Bits, mask: Bits, flip: 0 | -1): Bits {
  if (set.length === 0 || mask.length === 0) return flip === 0 ? noBits : set;
  const bits = new Uint32Array(set.length);
  for (let at = 0; at < set.length; at++) bits[at] = (set[at] ?? 0) & ((mask[at] ?? 0) ^ flip);
  return bits;
}

export const both = (a: Bits, b: Bits): Bits => masked(a, b, 0);
export const without = (a: Bits, b: Bits): Bits => masked(a, b, -1);
export const isEmpty = (set: Bits): boolean => set.every((word) => word === 0);

/** It adds up the bits of a word in parallel, so a full set costs no more than an empty one. */
export function sizeOf(set: Bits): number {
  let size = 0;
  for (let at = 0; at < set.length; at++) {
    const word = (set[at] ?? 0) | 0;
    const twos = (word - ((word >>> 1) & 0x55555555)) | 0;
    const fours = (twos & 0x33333333) + ((twos >>> 2) & 0x33333333);
    size += Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return size;
}

/** Equal sets of one length have equal keys. */
export function keyOf({ buffer, byteOffset, length }: Bits): string {
  return String(Reflect.apply(String.fromCharCode, null, new Uint16Array(buffer, byteOffset, 2 * length)));
}

export function positionsIn(set: Bits): number[] {
  const positions: number[] = [];
  for (let at = 0; at < set.length; at++)
    for (let word = set[at] ?? 0; word !== 0; word &= word - 1)
      positions.push(at * 32 + 31 - Math.clz32(word & -word));
  return positions;
}
