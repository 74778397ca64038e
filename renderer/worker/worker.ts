// The second thread, for long work that takes and gives plain data.
import { boardOf } from '../../shared/export/calendar/board';
import { calendarWriters } from '../../shared/export/calendar/formats';
import type { FileTexts } from '../../shared/export/record/exported-before';
import { aYearAfter } from '../../shared/programme/usual-period';
import { finish } from '../../shared/support/steps';
import { asRefusal } from '../../shared/support/user-error';
import type { Instant } from '../../shared/time/calendar';
import { zoneNamed } from '../../shared/time/zone-names';
import { checkInSteps } from '../../shared/workspace/check';
import { editOne } from '../../shared/workspace/edit/edit';
import { effect } from '../../shared/workspace/effect/effect';
import { compareExport } from '../../shared/workspace/effect/exported';
import { partOf } from '../../shared/workspace/effect/parts';
import { reportOf } from '../../shared/workspace/effect/report';
import { load } from '../../shared/workspace/load';
import { noContents } from '../../shared/workspace/workspace';
import type { JobInputs, JobName, JobOutputs, JobReply, JobRequest } from './jobs';
import { reviewSave } from './review-save';
import { sameAsBefore, sharingWith } from './same-as-before';

let contents = noContents;
let exported: FileTexts = [];

const reply = (message: JobReply<JobName>): void => self.postMessage(message, {});

const jobs: { [Name in JobName]: (input: JobInputs[Name], now: Instant) => JobOutputs[Name] } = {
  check: (_, now) => {
    let percent = 0;
    return finish(checkInSteps(load(contents), now), (done) => {
      if (Math.floor(100 * done) > percent) reply({ done });
      percent = Math.floor(100 * done);
    });
  },
  compare: ({ files, ...rest }, now) => {
    exported = sameAsBefore(files, exported);
    return compareExport({ ...rest, files: exported }, contents, now);
  },
  notes: ({ key, ...rewrite }, now) => {
    const workspace = load(contents);
    const member = workspace.programme.members.find(({ code }) => code?.key === key);
    return member ? editOne(workspace, { member, rewrite: { kind: 'set', ...rewrite } }, now).notes : [];
  },
  diff: ([before, after], now) => {
    const workspace = load(contents);
    return reportOf(
      effect(partOf(workspace, before), partOf(workspace, after), { from: now, to: aYearAfter(now) }),
    );
  },
  review: (input, now) => reviewSave(input, contents, now),
  share: ({ format, members, zoneName, from, to }, now) => {
    const { programme, coverage } = load(contents);
    const board = boardOf({
      programme,
      coverage: coverage(),
      members: members.flatMap((position) => programme.members[position] ?? []),
      now,
      from,
      to,
      zone: zoneNamed(zoneName),
    });
    return { text: calendarWriters[format].write(board), undated: board.undated.map(({ label }) => label) };
  },
};

function answer<Name extends JobName>({ job, input, now, news }: JobRequest<Name>): JobOutputs[Name] {
  contents = { ...contents, ...news, ...(news.file && { file: sharingWith(news.file, contents.file) }) };
  return jobs[job](input, now);
}

self.addEventListener('message', ({ data }: MessageEvent<JobRequest<JobName>>) => {
  try {
    reply({ output: answer(data) });
  } catch (error) {
    reply({ problem: asRefusal(error) });
  }
});
