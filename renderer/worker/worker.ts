// The second thread, for long work that takes and gives plain data.
import { boardOf } from '../../shared/export/calendar/board';
import { calendarWriters } from '../../shared/export/calendar/formats';
import { coverageOf } from '../../shared/programme/coverage/coverage';
import { programmeOf, type Programme } from '../../shared/programme/programme';
import { aYearAfter } from '../../shared/programme/usual-period';
import { readProject } from '../../shared/project/read/project';
import { finish } from '../../shared/support/steps';
import { messageOf } from '../../shared/support/user-error';
import type { Instant } from '../../shared/time/calendar';
import { findZone } from '../../shared/time/zone-names';
import { loadCodeTools } from '../store/code-tools';
import { readingOf } from '../store/reading';
import { checkAll } from './check-all';
import { compareExport } from './compare-export';
import type { JobInputs, JobName, JobOutputs, JobReply, JobRequest, Sources } from './jobs';
import { sharingWith } from './same-as-before';

let sources: Sources = {
  folderName: '',
  file: null,
  saved: null,
  files: { name: '', files: new Map() },
  built: new Map(),
  machines: null,
};

function programmeNow(): Programme {
  const { folderName, file } = sources;
  const { inCode } = readingOf(sources);
  return programmeOf(folderName, file && readProject(file), inCode);
}

const reply = (message: JobReply<JobName>): void => self.postMessage(message, {});

const jobs: { [Name in JobName]: (input: JobInputs[Name], now: Instant) => JobOutputs[Name] } = {
  check: (_, now) => {
    const programme = programmeNow();
    let percent = 0;
    return finish(checkAll(programme, coverageOf(programme, sources.machines), now), (done) => {
      if (Math.floor(100 * done) > percent) reply({ done });
      percent = Math.floor(100 * done);
    });
  },
  compare: (input, now) => compareExport(input, sources.file && readProject(sources.file), now),
  share: ({ format, members, zoneName }, now) => {
    const programme = programmeNow();
    const board = boardOf({
      programme,
      coverage: coverageOf(programme, sources.machines),
      members: members.flatMap((position) => programme.members[position] ?? []),
      now,
      to: aYearAfter(now),
      zone: findZone(zoneName ?? '') ?? undefined,
    });
    return { text: calendarWriters[format].write(board), undated: board.undated.map(({ label }) => label) };
  },
};

function answer<Name extends JobName>({ job, input, now, news }: JobRequest<Name>): JobOutputs[Name] {
  sources = { ...sources, ...news, ...(news.file && { file: sharingWith(news.file, sources.file) }) };
  return jobs[job](input, now);
}

self.addEventListener('message', ({ data }: MessageEvent<JobRequest<JobName>>) => {
  loadCodeTools()
    .then(() => reply({ output: answer(data) }))
    .catch((error: unknown) => reply({ problem: messageOf(error) }));
});
