import type { ReactElement } from 'react';
import { settingOf } from '../../../shared/export/event-notices';
import { webhooksOf } from '../../../shared/export/event-values';
import { exportOptions } from '../../../shared/export/options';
import { isTerraform } from '../../../shared/project/export-formats';
import { folderOfSchedule } from '../../../shared/project/export-roots';
import type { ScheduleEntry } from '../../../shared/project/schema';
import { knownValues } from '../../../shared/schedule/field';
import { joinPath } from '../../../shared/support/paths';
import { listFirstFew } from '../../../shared/support/words';
import { Note } from '../../components/note';
import { useProject } from '../../store/workspace/derived';

/** What a plan of the project's export needs for its webhooks. Nothing for another root. */
export function WebhookNote({ root }: { readonly root: string }): ReactElement | null {
  const { file, schedules } = useProject();
  const options = exportOptions(file);
  const isInRoot = (entry: ScheduleEntry | undefined): boolean => {
    const folder = entry && folderOfSchedule(entry, file);
    return folder !== undefined && joinPath(options.out, folder) === root;
  };
  const settings = webhooksOf(
    schedules
      .filter((_, index) => isInRoot(file.schedules[index]))
      .map(({ name, events = [] }) => ({ name, events: knownValues(events) })),
  ).map((webhook) => settingOf(webhook, options));
  if (settings.length === 0 || !isTerraform(options)) return null;
  return (
    <Note severity="info">
      Plan needs the URL of each webhook. Start Patchwindow with {listFirstFew(settings)} set, or choose a
      variable file that Git ignores.
    </Note>
  );
}
