import { toJson } from '../../../evaluate/terraform/to-json';
import { gapIn } from '../../../evaluate/terraform/value';
import { isJsonObject, type Json } from '../../../support/json';
import type { Place } from '../../../support/place';
import { refuse } from '../../../support/user-error';
import type { JsonChange } from '../../../syntax/json/edit';
import { placeIn } from '../../read/terraform/documents';
import type { BlockInstance } from '../../read/terraform/instance';
import { Assigner } from './assign';
import { placeInText } from './trace';
import type { Write } from './writes';

/** The entry or row of a JSON, YAML or CSV file that makes an instance. */
interface DataEntry {
  readonly remove: () => Write[];
  readonly copy: (label: string) => Write[];
}

/** An item of a list has no key of its own, so its copy gets the label wherever the original has its key. */
function relabelled(item: Json, key: unknown, label: string): Json | undefined {
  if (item === key) return label;
  if (!isJsonObject(item)) return undefined;
  const field = Object.keys(item).find((name) => item[name] === key);
  return field === undefined ? undefined : { ...item, [field]: label };
}

/** One that `fileset` finds. */
function wholeFile(top: Place, block: Place): DataEntry | undefined {
  const byHand = (advice: string): never => refuse(top, `This whole file makes the schedule. ${advice}`);
  if (top.file === block.file) return undefined;
  return {
    remove: () => byHand('Delete the file to remove it.'),
    copy: () => byHand('Copy the file, and give the copy another name.'),
  };
}

export function entryInData({ turn, body: { section } }: BlockInstance): DataEntry | undefined {
  const trail = turn.source?.item.trail;
  if (trail?.kind !== 'decoded') return undefined;
  const place = placeIn(section.file, section.block);
  if (!trail.node.home) return wholeFile(placeInText(trail.from, 0, place), place);
  const { holder, key } = trail.node.home;
  const change = (made: JsonChange): Write[] =>
    new Assigner(place).changeDecoded({ from: trail.from, node: holder }, made);
  return {
    remove: () => change({ kind: 'put', key, json: undefined }),
    copy(label) {
      if (key === turn.key) return change({ kind: 'copy', key: label, from: key });
      const json =
        typeof key === 'number' && !gapIn(trail.read)
          ? relabelled(toJson(trail.read), turn.key, label)
          : undefined;
      return json === undefined
        ? refuse(place, 'The keys of this for_each are computed, so an entry must be copied by hand.')
        : change({ kind: 'put', key: Infinity, json });
    },
  };
}
