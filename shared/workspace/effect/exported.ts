import { readCode } from '../../code/read/read-code';
import { programmeOf, type Programme } from '../../programme/programme';

/** The schedules that the files of an export deploy, as any other code is read. */
export function programmeOfExport(files: ReadonlyMap<string, string>): Programme {
  return programmeOf('', null, readCode({ name: '', files }));
}
