import { slotIn } from '../../../evaluate/arm/assign';
import { OwnAddress } from '../../../evaluate/arm/functions/azure';
import type { DeploymentTarget } from '../../../evaluate/arm/scope';
import { passedValue, type TemplateArguments } from '../../../evaluate/arm/template-scope';
import { partsOf } from '../../../evaluate/arm/text';
import { child, fixed, textAt, unknownAt, type TemplateValue } from '../../../evaluate/arm/value';
import { Unknown } from '../../../evaluate/datum';
import { folderOf, joinPath } from '../../../support/paths';

// The `properties` of a deployment inside a template.

export const isDeploymentType = (type: string): boolean =>
  type.toLowerCase() === 'microsoft.resources/deployments';

/** The file that a link leads to, if it is given from the linking template's own place. */
export function linkedPath(link: TemplateValue | undefined, from: string | undefined): string | undefined {
  const uri = child(link, 'uri')?.content();
  const [base, rest] = uri instanceof Unknown ? partsOf(uri) : [];
  const beside =
    base instanceof OwnAddress && typeof rest === 'string' ? /^[^?]*\.json\b/i.exec(rest)?.[0] : undefined;
  const route = textAt(link, 'relativePath') ?? beside;
  return route === undefined || from === undefined ? undefined : joinPath(folderOf(from), route);
}

export function hasOuterScope(properties: TemplateValue, outerTemplate: TemplateValue): boolean {
  const fallback = textAt(outerTemplate, 'languageVersion') ? 'inner' : 'outer';
  return (textAt(properties, 'expressionEvaluationOptions', 'scope') ?? fallback).toLowerCase() === 'outer';
}

export function nestedArguments(properties: TemplateValue): TemplateArguments {
  const link = child(properties, 'parametersLink');
  const reason = 'The parameters come from a link, which is not followed.';
  return {
    valueOf: (name) =>
      link
        ? fixed(unknownAt(link.place(), reason), link.place(), reason)
        : passedValue(child(properties, 'parameters'), name),
    slotFor: (name) => slotIn(properties, ['parameters', name, 'value']),
  };
}

/** Where a deployment puts its resources, given where the template around it does. */
export function targetOf(deployment: TemplateValue, outer: DeploymentTarget = {}): DeploymentTarget {
  const [subscription, group, scope] = ['subscriptionId', 'resourceGroup', 'scope'].map((key) => {
    const content = child(deployment, key)?.content();
    return (typeof content === 'string' && content) || (content instanceof Unknown ? content : undefined);
  });
  if (scope) return {};
  return subscription || group ? { subscription: subscription ?? outer.subscription, group } : outer;
}
