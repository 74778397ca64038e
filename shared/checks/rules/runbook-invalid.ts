import { ownPlace } from '../../code/dialects/field-reader';
import { runbookLayouts } from '../../code/dialects/target-layouts';
import { datumAt, isDatumObject } from '../../evaluate/datum-paths';
import { listInWords, quoted } from '../../support/words';
import { reportInvalid, type CheckRule } from '../rule';

export const runbookInvalid: CheckRule = {
  code: 'runbook-invalid',
  severity: 'error',
  summary: 'Automation or azurerm would refuse the runbook name or its parameters.',
  checkSchedule: ({ schedule }) => reportInvalid([schedule.runbook]),
  *checkCode({ attached, key }) {
    const path = runbookLayouts.terraform.parameters;
    for (const [index, { resource, field }] of attached.entries()) {
      const written = field[0] === 'runbook' && resource.kind === 'terraform' && datumAt(resource.body, path);
      const names = Object.keys(isDatumObject(written) ? written : {});
      const refused = names.filter((name) => name !== name.toLowerCase());
      if (refused.length === 0) continue;
      const of = index === 0 ? { schedule: key, field: ['runbook', 'parameters'] } : undefined;
      yield {
        origin: { kind: 'code', ...ownPlace(resource.placeOf(path), resource), ...(of && { of }) },
        message: `azurerm refuses capitals in the names of a runbook's parameters. Write ${listInWords(refused.map((name) => quoted(name)))} as ${listInWords(refused.map((name) => quoted(name.toLowerCase())))}: the runbook ignores their case.`,
      };
    }
  },
};
