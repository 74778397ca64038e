import { coerce, lt, type SemVer } from 'semver';
import { remoteKeyOf, remoteNameOf, type Address } from '../tree/address';
import type { ModuleCall } from '../tree/module';
import { floorOf } from '../tree/requirements';
import { major, note, patch, type Level, type Reason } from './level';
import { releaseOf } from './tags';

function pinOf(address: Address): { text: string; version: SemVer | null } {
  if (address.kind === 'git') {
    const text = address.ref ?? 'no tag';
    return { text, version: releaseOf(text)?.version ?? (/^v?\d+\.\d+$/.test(text) ? coerce(text) : null) };
  }
  const constraint = address.kind === 'registry' ? address.version : null;
  return { text: constraint ?? 'no version', version: coerce(floorOf(constraint ?? undefined)) };
}

/** Going back over a minor release takes its features away. */
function levelBetween(from: SemVer, to: SemVer): Level {
  if (from.major !== to.major) return 'major';
  if (from.minor === to.minor) return 'patch';
  return lt(to, from) ? 'major' : 'minor';
}

/** For a call whose code is not compared: a Wrapper moves by the same level as its Brick. */
export function compareSources(
  { address: before }: ModuleCall,
  { address: after, name }: ModuleCall,
): Reason[] {
  const label = `module.${name}`;
  if (remoteKeyOf(before) === remoteKeyOf(after))
    return after.kind === 'local'
      ? [note(`${label} was not compared, because ${after.text} could not be read in both versions.`)]
      : [];
  if (before.kind === 'local' || after.kind === 'local' || remoteNameOf(before) !== remoteNameOf(after))
    return [
      major(`${label} has a different source, whose code was not read, so its resources may be replaced.`),
    ];
  const [from, to] = [pinOf(before), pinOf(after)];
  if (from.text === to.text)
    return [patch(`${label} comes from another address, so check that it is the same code.`)];
  const move = `${label} moves from ${from.text} to ${to.text}`;
  return from.version && to.version
    ? [{ level: levelBetween(from.version, to.version), message: `${move}.` }]
    : [major(`${move}. Only version numbers can be compared, so its resources may be replaced.`)];
}
