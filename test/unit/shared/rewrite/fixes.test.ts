import { describe, expect, it } from 'vitest';
import { checkEstate } from '../../../../shared/checks/check';
import { armAutomation, automation, communityModule, heredoc } from '../../../support/dialect-samples';
import { now } from '../../../support/projects';
import { estateOf, line, rewritten } from '../../../support/rewrite';

const ticking = '${formatdate("YYYY-MM-DD", timeadd(timestamp(), "24h"))}';
const stored = '${substr(time_offset.soon.rfc3339, 0, 10)}';
const clock = 'resource "time_offset" "soon" {\n  offset_days = 2\n}\n';
const tf = (text) => ({ 'main.tf': text + clock });
const inUtc = automation.replace('Europe/Berlin', 'Etc/UTC').replace('+01:00', 'Z');
const template = armAutomation
  .replace('"2027-02-01T22:00:00+01:00"', `"[concat(parameters('length'), 'T22:00:00')]"`)
  .replace('"03:00"', `"[utcNow('yyyy-MM-dd')]"`);

describe("a finding's fix", () => {
  it.each([
    ['start-drifts', tf(inUtc.replace('2027-02-01', ticking))],
    ['start-drifts', tf(heredoc.replace('${local.update_date}', ticking))],
    ['start-drifts', tf(communityModule.replace('2027-02-01', ticking))],
    ['start-drifts', { 'azuredeploy.json': template }],
    ['start-goes-stale', tf(inUtc.replace('2027-02-01', stored))],
    ['start-goes-stale', tf(inUtc.replace('2027-02-01', '2026-02-01'))],
    [
      'start-goes-stale',
      tf(
        inUtc.replace(/ *start_time.*\n/, '  start_time = local.start\n') +
          `locals {\n  start = "${stored}T22:00:00Z"\n}\n`,
      ),
    ],
    ['start-goes-stale', tf(heredoc)],
    ['offset-mismatch', tf(automation.replace('+01:00', 'Z'))],
    ['offset-mismatch', tf(automation.replace('2027-02-01', stored))],
    ['time-zone-unknown', tf(automation.replace('Europe/Berlin', 'W. Europe Standard Time'))],
  ])('mends %s (%#)', (code, files) => {
    const findingsIn = (each) => checkEstate(estateOf(each), now).filter((finding) => finding.code === code);
    const values = findingsIn(files)[0].fixes[0].edits.map(({ origin, value }) => ({
      field: origin.of.field,
      value,
    }));
    expect(findingsIn(rewritten(files, { kind: 'set', values }).after)).toEqual([]);
  });

  it('puts a date in the place of a computed start, and touches nothing else', () => {
    expect(rewritten(tf(heredoc), 'fixedStart=2027-01-12T19:40').diff).toEqual(
      line('"startTime": "«${local.update_date}T${local.update_time}:00→2027-01-12T19:40:00Z»",'),
    );
  });
});
