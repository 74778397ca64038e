import { groupBy } from '../../../support/collections';
import { quoted } from '../../../support/words';
import { plainText } from '../../../syntax/hcl/query';
import { isHarmless } from '../../dialects/unread-modules';
import type { Wants } from '../../resource-instance';
import { firstLabelOf, sourceOf, type Configuration } from './configuration';
import { isArmDeployment, isDeployment } from './deployments';
import { howToReach, placeIn } from './documents';
import type { RootEvaluation } from './evaluation';
import { hasInlineLinks, linkType } from './inline-links';
import type { Section } from './section';

// What can be told of a root without working anything out.

export const isAzapi = (type: string): boolean =>
  type === 'azapi_resource' || type === 'azapi_update_resource';

export function mayBeWanted(resource: Section, wants: Wants): boolean {
  const type = firstLabelOf(resource);
  if (wants('terraform', type) || isDeployment(type)) return true;
  if (!isAzapi(type)) return hasInlineLinks(resource) && wants('terraform', linkType);
  const written = resource.arguments.get('type')?.attribute.value;
  const [armType = '', version] = ((written?.kind === 'template' && plainText(written.parts[0])) || '').split(
    '@',
  );
  return version === undefined || wants('arm', armType) || isArmDeployment(armType);
}

export const callsItself = ({ folder }: Configuration): string =>
  `The module in ${folder} calls itself, so this call is not read.`;

/** The modules from which something wanted can be reached. It reports what is broken or missing on the way. */
export function survey(evaluation: RootEvaluation, top: Configuration, wants: Wants): Set<Configuration> {
  const keys = new Map([[top, '']]);
  const calls: { caller: Configuration; callee: Configuration }[] = [];
  const reaching = new Set<Configuration>();
  for (const [caller, prefix] of keys) {
    for (const { message, place } of caller.problems) evaluation.report(message, place);
    if (caller.resources.some((resource) => mayBeWanted(resource, wants))) reaching.add(caller);
    for (const call of caller.calls) {
      const key = prefix + firstLabelOf(call);
      const callee = evaluation.library.calleeOf(caller, call, key);
      const isWanted = wants('module', sourceOf(call));
      if (isWanted) reaching.add(caller);
      if (callee === caller) evaluation.report(callsItself(caller), placeIn(call.file, call.block));
      if (callee) calls.push({ caller, callee });
      if (callee && !keys.has(callee)) keys.set(callee, `${key}.`);
      if (!callee && !isWanted && !isHarmless(sourceOf(call), call.arguments.keys()))
        evaluation.report(
          `The code of ${quoted(sourceOf(call))} is not in the open folder, so any schedule in it is not shown.${sourceOf(call).startsWith('../') ? ` ${howToReach}` : ''}`,
          placeIn(call.file, call.block),
        );
    }
  }
  const callers = groupBy(calls, ({ callee }) => callee);
  for (const each of reaching) for (const { caller } of callers.get(each) ?? []) reaching.add(caller);
  return reaching;
}
