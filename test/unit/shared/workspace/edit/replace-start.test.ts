import { describe, expect, it } from 'vitest';
import { checkCodeSchedules } from '../../../../../shared/checks/check';
import { leftAfterFixOf } from '../../../../support/code';
import { automation, communityModule, heredoc } from '../../../../support/dialect-samples';
import { now } from '../../../../support/projects';
import { codeIn, line, rewriteFor, rewritten } from '../../../../support/rewrite';

const ticking = '${formatdate("YYYY-MM-DD", timeadd(timestamp(), "24h"))}';
const stored = '${substr(time_offset.soon.rfc3339, 0, 10)}';
const clock = 'resource "time_offset" "soon" {\n  offset_days = 2\n}\n';
const tf = (text) => ({ 'main.tf': text + clock });
const inUtc = automation.replace('Europe/Berlin', 'Etc/UTC').replace('+01:00', 'Z');

describe("a finding's fix", () => {
  it.each([
    ['start-drifts', tf(heredoc.replace('${local.update_date}', ticking))],
    ['start-drifts', tf(communityModule.replace('2027-02-01', ticking))],
    [
      'start-goes-stale',
      tf(
        inUtc.replace(/ *start_time.*\n/, '  start_time = local.start\n') +
          `locals {\n  start = "${stored}T22:00:00Z"\n}\n`,
      ),
    ],
    ['start-goes-stale', tf(heredoc)],
  ])('mends %s (%#)', (code, files) => {
    const findingsIn = (each) =>
      checkCodeSchedules(codeIn(each), now).filter((finding) => finding.code === code);
    const rewrite = rewriteFor(findingsIn(files)[0].fixes[0]);
    expect(findingsIn(rewritten(files, rewrite).after)).toMatchObject(leftAfterFixOf(code));
  });

  it('puts a date in the place of a computed start, and touches nothing else', () => {
    expect(rewritten(tf(heredoc), ['start=2027-01-12T19:40', 'replaceStart=true']).diff).toEqual(
      line('"startTime": "«${local.update_date}T${local.update_time}:00→2027-01-12T19:40:00Z»",'),
    );
  });
});
