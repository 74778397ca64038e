import { fromGiven, type Given } from '../../../evaluate/arm/given';
import type { TemplateArguments } from '../../../evaluate/arm/template-scope';
import { fixed, Members } from '../../../evaluate/arm/value';
import { Unknown } from '../../../evaluate/datum';
import type { ResourceInstance, ReadProblem, Wants } from '../../resource-instance';
import { Allowance } from '../allowance';
import { openPieces, type Piece } from './embedded';
import { TemplateReader } from './resources';

export type { Given, Piece };

export interface TemplateDeployment {
  /** The Terraform resource. It is the `parent` of what is found, and gives it its address and its `doubt`. */
  readonly parent: ResourceInstance;
  readonly template: readonly Piece[];
  /** The parameters' bare values, without `{ value }` around them. An Unknown makes every parameter unknown. */
  readonly parameters: ReadonlyMap<string, Given> | Unknown;
  /** This is where a parameter that has no value is given one. Without it, the parameter's default is changed. */
  readonly slotFor?: TemplateArguments['slotFor'];
}

function argumentsOf({ parameters, slotFor }: TemplateDeployment): TemplateArguments {
  if (parameters instanceof Unknown) {
    const { reason, place, cause } = parameters;
    return { valueOf: () => fixed(new Unknown(reason, place, cause), place, reason) };
  }
  const values = new Members(Array.from(parameters, ([name, given]) => [name, fromGiven(given)]));
  return {
    valueOf: (name) => values.get(name),
    slotFor,
  };
}

/** Never throws: a template that is broken or unknown gives a problem. */
export function resourcesInTemplate(
  deployment: TemplateDeployment,
  wants: Wants,
  allowance: Allowance = new Allowance(),
): { resources: ResourceInstance[]; problems: ReadProblem[] } {
  const { parent } = deployment;
  const opened = openPieces(deployment.template, parent.placeOf([]));
  if ('problem' in opened) return { resources: [], problems: [opened.problem] };
  const reader = new TemplateReader(wants, () => undefined, allowance);
  reader.read(reader.templates.deploy(opened.value, argumentsOf(deployment), []), parent);
  return { resources: reader.resources, problems: reader.problems };
}
