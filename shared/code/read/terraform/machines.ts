import type { Datum } from '../../../evaluate/datum';
import { parseHcl } from '../../../syntax/hcl/parse';
import { machineArguments, wantsMachines } from '../../dialects/machines';
import type { RootMachines } from '../../resource-instance';
import { topOf } from './documents';
import { Finder } from './finder';
import { ModuleInstance } from './instance';
import type { Launch } from './roots';
import { argumentsIn } from './section';
import { survey } from './survey';
import { datumOf } from './unknowns';

/** The launch is its own, so that machines add to none of the schedules' problems. */
export function readMachines(launch: Launch): RootMachines {
  const { evaluation, top } = launch;
  const reaching = survey(evaluation, top, wantsMachines);
  const variables = launch.variables();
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
