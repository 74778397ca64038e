import type { ScheduleReport } from './report';
import { say, type Words } from './words';

// What text, Markdown and the page have in common. It is apart from the report, so that the page need not load the comparison.

export const changeHeadings = ['Change', 'Before', 'After', 'By'] as const;

/** The rows of a schedule's table of settings, with its headings first. */
export function settingRows({ settings }: ScheduleReport): Words[][] {
  const [first] = settings;
  if (!first) return [];
  const headings = first.before && first.after ? ['Setting', 'Before', 'After'] : ['Setting', 'Value'];
  return [
    headings.map((heading) => [heading]),
    ...settings.map(({ label, before, after, reachesAzure }) =>
      [[reachesAzure ? label : `${label} (not in Azure)`], before, after].filter((cell) => cell !== null),
    ),
  ];
}

/** "prod (ring live): loses 3 machines". */
export const headingOf = ({ name, ring, summary }: ScheduleReport): Words =>
  say`${name}${ring ? say` (ring ${ring})` : []}: ${summary}`;
