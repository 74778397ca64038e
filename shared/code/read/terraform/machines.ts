import type { Datum } from '../../../evaluate/datum';
import { parseHcl } from '../../../syntax/hcl/parse';
import { machineArguments, wantsMachines } from '../../dialects/machines';
import type { RootMachines } from '../../resource-instance';
import type { Configuration } from './configuration';
import { topOf } from './documents';
import type { RootEvaluation } from './evaluation';
import { Finder } from './finder';
import { ModuleInstance } from './instance';
import { argumentsIn } from './section';
import { survey } from './survey';
import { datumOf } from './unknowns';
import { RootVariables } from './variables';

/** `reading` is its own, so that machines add to none of the schedules' problems. */
export function readMachines(
  evaluation: RootEvaluation,
  top: Configuration,
  varFiles: readonly string[],
): RootMachines {
  const reaching = survey(evaluation, top, wantsMachines);
  const variables = new RootVariables(evaluation, varFiles);
  const module = new ModuleInstance(evaluation, top, (declaration) => variables.valueOf(declaration));
  const finder = new Finder(wantsMachines, reaching, [], machineArguments);
  finder.visit(module, null);
  const evaluate = (expression: string): Datum => {
    const file = { ...parseHcl(`value = ${expression}\n`, top.folder), syntax: 'hcl' } as const;
    const argument = argumentsIn(file, file).get('value');
    return argument ? datumOf(module.valueOf(argument), topOf(top.folder), false) : null;
  };
  return { resources: finder.resources, limit: evaluation.allowance.end, evaluate };
}
