import type { Datum } from '../../../evaluate/datum';
import { parseHcl } from '../../../syntax/hcl/parse';
import { machineArguments, wantsMachines } from '../../dialects/machines';
import type { RootMachines } from '../../resource-instance';
import type { Configuration } from './configuration';
import { topOf } from './documents';
import { Finder } from './finder';
import { ModuleInstance } from './instance';
import type { Reading } from './reading';
import { argumentsIn } from './section';
import { survey } from './survey';
import { datumOf } from './unknowns';
import { RootVariables } from './variables';

/** `reading` is its own, so that machines add to none of the schedules' problems. */
export function readMachines(
  reading: Reading,
  top: Configuration,
  varFiles: readonly string[],
): RootMachines {
  const reaching = survey(reading, top, wantsMachines);
  const variables = new RootVariables(reading, varFiles);
  const module = new ModuleInstance(reading, top, (declaration) => variables.valueOf(declaration));
  const finder = new Finder(wantsMachines, reaching, undefined, machineArguments);
  finder.visit(module, null);
  const evaluate = (expression: string): Datum => {
    const file = { ...parseHcl(`value = ${expression}\n`, top.folder), syntax: 'hcl' } as const;
    const argument = argumentsIn(file, file).get('value');
    return argument ? datumOf(module.valueOf(argument), topOf(top.folder), false) : null;
  };
  return { found: finder.found, limit: reading.allowance.end, evaluate };
}
