import { expect, it } from 'vitest';
import { importProject } from '../../../../shared/migrate/import';
import { codeIn, shown } from '../../../support/code';
import { readFiles } from '../../../support/folders';
import { now } from '../../../support/projects';
import { line, rewritten } from '../../../support/rewrite';

const code = readFiles('test/fixtures/reading/inline-job-schedule')['main.tf'];
const block = /job_schedule \{[^]*?\n {2}\}/;
const runbook = { name: 'Drain-Hosts', parameters: { ring: 'prod' } };

it.each([
  ['a block', code],
  [
    'an attribute',
    code.replace(block, 'job_schedule = [{ schedule_name = "job", parameters = { ring = "prod" } }]'),
  ],
  [
    'a dynamic block, beside a script that is not at hand',
    code.replace('"Write-Output 1"', 'file("drain.ps1")').replace(
      block,
      `dynamic "job_schedule" {
        for_each = { job = "prod" }
        content {
          schedule_name = job_schedule.key
          parameters    = { ring = job_schedule.value }
        }
      }`,
    ),
  ],
])("a runbook's own link is read from %s", (_, text) => {
  expect(shown(text)).toMatchObject({ entry: { runbook }, codes: ['start-goes-stale'] });
});

it('says so when the links of a runbook cannot be counted', () => {
  const dynamic =
    'dynamic "job_schedule" {\nfor_each = var.x\ncontent { schedule_name = job_schedule.key }\n}';
  expect(shown(`variable "x" {}\n${code.replace(block, dynamic)}`).codes).toContain('code-unread');
});

it('is imported, and adopted without touching the runbook', () => {
  const { file, notCarried } = importProject('test', codeIn(code).schedules, { adopt: 'moved' }, now);
  expect(file.schedules[0].runbook).toEqual({ ...runbook, adopt: { by: 'moved', name: 'Drain-Hosts' } });
  expect(notCarried).toMatchObject([{ todo: expect.stringContaining('Keep that runbook') }]);
});

it('is edited in its block', () => {
  const { diff, objections } = rewritten({ 'main.tf': code }, 'runbook.parameters.ring=dev');
  expect([diff, objections]).toEqual([line('parameters = { ring = "«prod→dev»" }'), []]);
});

it.each([
  ['runbook.name=Other', /a part of azurerm_automation_runbook.prep/],
  ['runbook=', /job_schedule = \[\]/],
  ['extraRuns+=2027-03-01T05:00', /would remove any other link/],
  ['skipRuns+=2027-02-03', /would lose that link/],
])('refuses %s, which would not reach Azure as it is meant', (edit, reason) => {
  expect(() => rewritten({ 'main.tf': code }, edit)).toThrow(reason);
});
