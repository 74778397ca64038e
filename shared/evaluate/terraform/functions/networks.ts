import { fail, NotKnown } from '../failure';
import { givesString, givesStrings, type Arguments, type BuiltIns } from './define';

interface Network {
  readonly width: 32 | 128;
  readonly first: bigint;
  readonly prefix: number;
}

const sizeOf = (bits: number): bigint => 1n << BigInt(bits);

function packed(parts: readonly number[], bits: number): bigint | undefined {
  if (!parts.every((part) => part < 2 ** bits)) return undefined;
  return parts.reduce((sum, part) => sum * sizeOf(bits) + BigInt(part), 0n);
}

/** Terraform kept Go's old parser, for which 010 is ten. */
function parseV4(text: string): bigint | undefined {
  return /^\d+(?:\.\d+){3}$/.test(text) ? packed(text.split('.').map(Number), 8) : undefined;
}

function parseV6(text: string): bigint | undefined {
  const lastGroup = text.lastIndexOf(':') + 1;
  const tail = parseV4(text.slice(lastGroup));
  const halves = (tail === undefined ? text : `${text.slice(0, lastGroup)}0:0`).split('::');
  const [before = [], after = []] = halves.map((half) => (half === '' ? [] : half.split(':')));
  const gap = 8 - before.length - after.length;
  if (halves.length > 2 || (halves.length === 2 ? gap < 1 : gap !== 0)) return undefined;
  const groups = [...before, ...Array.from({ length: gap }, () => '0'), ...after];
  const numbers = groups.map((group) => (/^[\da-f]+$/i.test(group) ? Number.parseInt(group, 16) : Infinity));
  const address = packed(numbers, 16);
  return address === undefined ? undefined : address + (tail ?? 0n);
}

function networkOf(args: Arguments): Network {
  const [, written = '', length] = /^([^/]*)\/(\d+)$/.exec(args.string(0)) ?? [];
  const width = written.includes(':') ? 128 : 32;
  const address = width === 32 ? parseV4(written) : parseV6(written);
  const prefix = Number(length);
  if (address === undefined || prefix > width) fail('the text is not a network such as 10.0.0.0/16.');
  return { width, prefix, first: address - (address % sizeOf(width - prefix)) };
}

function addressText(address: bigint, width: Network['width']): string {
  const split = (count: number, bits: number): bigint[] =>
    Array.from(
      { length: count },
      (_, index) => (address / sizeOf((count - 1 - index) * bits)) % sizeOf(bits),
    );
  if (width === 32) return split(4, 8).join('.');
  // Go takes these for IPv4 in some steps and for IPv6 in others.
  if (address >> 32n === 0xffffn)
    throw new NotKnown('Patchwindow cannot work out IPv4 addresses inside IPv6.');
  const text = split(8, 16)
    .map((group) => group.toString(16))
    .join(':');
  const [zeros] = [...text.matchAll(/\b0(?::0)+\b/g)].sort((a, b) => b[0].length - a[0].length);
  if (!zeros) return text;
  return `${text.slice(0, Math.max(0, zeros.index - 1))}::${text.slice(zeros.index + zeros[0].length + 1)}`;
}

function host(args: Arguments): string {
  const { width, first, prefix } = networkOf(args);
  const [number, count] = [BigInt(args.integer(1)), sizeOf(width - prefix)];
  if (number >= count || number < -count) fail('the network has no host with that number.');
  return addressText(first + ((number + count) % count), width);
}

function longerPrefix({ width, prefix }: Network, extra: number): number {
  return prefix + extra > width ? fail(`a prefix has no more than ${width} bits.`) : prefix + extra;
}

function subnet(args: Arguments): string {
  const [network, extra, number] = [networkOf(args), args.integer(1), BigInt(args.integer(2))];
  const { width, first } = network;
  if (extra < 0 || number < 0n) throw new NotKnown('Patchwindow cannot work out cidrsubnet below zero.');
  const prefix = longerPrefix(network, extra);
  if (number >= sizeOf(extra)) fail('the network has no subnet with that number.');
  return `${addressText(first + number * sizeOf(width - prefix), width)}/${prefix}`;
}

function subnets(args: Arguments): string[] {
  const network = networkOf(args);
  const { width, first } = network;
  let free = first;
  return args.from(1, (index) => {
    const extra = args.integer(index);
    if (extra < 1 || extra > 32) fail('each subnet must add from 1 to 32 bits.');
    const prefix = longerPrefix(network, extra);
    const size = sizeOf(width - prefix);
    const start = ((free + size - 1n) / size) * size;
    free = start + size;
    if (first === 0n) fail('Terraform cannot divide a network that starts at address zero.');
    if (free > first + sizeOf(width - network.prefix)) fail('the subnets do not fit in the network.');
    return `${addressText(start, width)}/${prefix}`;
  });
}

export const networkFunctions: BuiltIns = {
  cidrhost: givesString(2, host),
  cidrnetmask: givesString(1, (args) => {
    const { width, prefix } = networkOf(args);
    return width === 32
      ? addressText(sizeOf(32) - sizeOf(32 - prefix), 32)
      : fail('only IPv4 has a netmask.');
  }),
  cidrsubnet: givesString(3, subnet),
  cidrsubnets: givesStrings([1, Infinity], subnets),
};
