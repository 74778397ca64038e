import { argumentOf, isTrue, unwrapped } from '../../syntax/hcl/query';
import { dottedNameOf } from '../../syntax/hcl/references';
import { isSensitiveAlready } from '../lint/secret-tracing';
import type { Declaration } from '../tree/module';
import { major, minor, patch, type Reason } from './level';
import { blockNamedBy } from './moves';
import { byName, type ModuleUpgrade } from './side';

function compareValues(
  was: Declaration,
  now: Declaration,
  { before, after, wording, moves }: ModuleUpgrade,
): Reason | undefined {
  const [old, current] = [argumentOf(was.block, 'value'), argumentOf(now.block, 'value')];
  const [oldPrint, print] = [before.meaning.of(old), after.meaning.of(current)];
  const whole = dottedNameOf(current);
  const isReshaped = moves.some(
    ({ from, to, isOfInstance }) =>
      isOfInstance && typeof from[2] !== typeof to[2] && blockNamedBy(to) === whole,
  );
  if (isReshaped && wording.of(old) === wording.of(current))
    return major(`Output ${now.name} changes its shape with the count or for_each of ${whole}.`);
  if (oldPrint === print) return undefined;
  const inner = current && unwrapped(current);
  if (inner?.kind === 'call' && inner.name === 'try' && after.meaning.of(inner.args[0]) === oldPrint)
    return patch(`Output ${now.name} now has a fallback value.`);
  const [had, has] = [wording.prints.entriesOf(oldPrint), wording.prints.entriesOf(print)];
  if (had && has && [...had].every(([key, part]) => has.get(key) === part))
    return minor(`Output ${now.name} has more attributes.`);
  const keepsKeys = !had || [...had.keys()].every((key) => has?.has(key));
  return keepsKeys && wording.of(old) === wording.of(current)
    ? patch(`Output ${now.name} has the same expression, but a value that it depends on has changed.`)
    : major(`Output ${now.name} has a different value, which may break callers who use it.`);
}

export function* compareOutputs(upgrade: ModuleUpgrade): Iterable<Reason> {
  const { before, after, wording } = upgrade;
  const [old, current] = [byName(before.module.outputs), byName(after.module.outputs)];
  for (const [name, was] of old) {
    const now = current.get(name);
    if (!now) {
      yield major(`Output ${name} is removed, so callers who use it fail.`);
      continue;
    }
    for (const mark of ['sensitive', 'ephemeral']) {
      const [had, has] = [was, now].map(({ block }) => isTrue(argumentOf(block, mark)));
      if (has && !had)
        yield mark === 'sensitive' && isSensitiveAlready(before.tree, before.module, was)
          ? patch(`Output ${name} is now marked sensitive, which its value was already.`)
          : major(`Output ${name} is now ${mark}, so callers cannot show it or use it in for_each.`);
      if (had && !has) yield patch(`Output ${name} is no longer ${mark}.`);
    }
    const change = compareValues(was, now, upgrade);
    if (change) yield change;
    if (wording.of(argumentOf(was.block, 'description')) !== wording.of(argumentOf(now.block, 'description')))
      yield patch(`The description of output ${name} changes.`);
  }
  for (const name of current.keys()) if (!old.has(name)) yield minor(`Output ${name} is new.`);
}
