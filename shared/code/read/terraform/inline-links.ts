import { Unknown, type Datum } from '../../../evaluate/datum';
import { datumAt, isDatumList } from '../../../evaluate/datum-paths';
import type { JsonPath } from '../../../support/json';
import { refusal, refusedAt } from '../../../support/user-error';
import type { ResourceInstance } from '../../resource-instance';
import { firstLabelOf } from './configuration';
import { typeMadeBy, type Section } from './section';

// A runbook can link to its schedules in job_schedule blocks of its own. Each is read as the resource that does the same.

export const linkType = 'azurerm_automation_job_schedule';
const linksKey = 'job_schedule';

/** The arguments of a runbook that its links rest on. Its script is never worked out. */
export const linkArguments = ['name', 'resource_group_name', 'automation_account_name', linksKey];

export const hasInlineLinks = (resource: Section): boolean =>
  firstLabelOf(resource) === 'azurerm_automation_runbook' &&
  (resource.arguments.has(linksKey) || resource.nested.some((each) => typeMadeBy(each) === linksKey));

/** The address of the runbook whose own block makes this link. */
export const runbookHolding = ({ address }: ResourceInstance): string | undefined =>
  /^(.*)\/job_schedule\[\d+\]$/.exec(address)?.[1];

const fromRunbook = new Map([
  ['runbook_name', 'name'],
  ['resource_group_name', 'resource_group_name'],
  ['automation_account_name', 'automation_account_name'],
]);

function linkOf(runbook: ResourceInstance, written: Datum, index: number): ResourceInstance {
  const own = (key: string): Datum => (written instanceof Unknown ? written : datumAt(written, [key]));
  const isRunbooks = (path: JsonPath): boolean => fromRunbook.has(String(path[0]));
  const routed = (path: JsonPath): JsonPath => {
    const key = fromRunbook.get(String(path[0]));
    return key ? [key] : [linksKey, index, ...path];
  };
  const placeOf = (path: JsonPath): ReturnType<ResourceInstance['placeOf']> => runbook.placeOf(routed(path));
  const isPart = `This link is a part of ${runbook.address}. Move its job_schedule block to the other runbook in the code.`;
  return {
    ...runbook,
    type: linkType,
    address: `${runbook.address}/${linksKey}[${index}]`,
    body: Object.fromEntries([
      ...Array.from(fromRunbook, ([key, argument]) => [key, datumAt(runbook.body, [argument])] as const),
      ...['schedule_name', 'parameters', 'run_on'].map((key) => [key, own(key)] as const),
    ]),
    placeOf,
    whyFixed: (path) => (isRunbooks(path) ? refusedAt(placeOf([]), isPart) : runbook.whyFixed(routed(path))),
    assign(path, value) {
      if (isRunbooks(path)) throw refusal(placeOf([]), isPart);
      return runbook.assign(routed(path), value);
    },
    remove: () => runbook.assign([linksKey, index], undefined),
    duplicate() {
      throw refusal(placeOf([]), `Add another job_schedule block to ${runbook.address} in the code.`);
    },
  };
}

/** Blocks that cannot be counted give one link, whose schedule is unknown. */
export function inlineLinksOf(runbook: ResourceInstance): ResourceInstance[] {
  const written = datumAt(runbook.body, [linksKey]);
  const links = isDatumList(written) ? written : written === null ? [] : [written];
  return links.map((each, index) => linkOf(runbook, each, index));
}
