import {
  Menu,
  MenuButton,
  MenuDivider,
  MenuGroup,
  MenuGroupHeader,
  MenuItem,
  MenuList,
  MenuPopover,
  MenuTrigger,
} from '@fluentui/react-components';
import { Share16Regular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import { unreadIn } from '../../../shared/code/unread';
import {
  calendarFormats,
  calendarWriters,
  type CalendarFormat,
} from '../../../shared/export/calendar/formats';
import type { Member, Programme } from '../../../shared/programme/programme';
import type { DayRange } from '../../../shared/schedule/freeze';
import { unique } from '../../../shared/support/collections';
import { messageOf } from '../../../shared/support/user-error';
import { someInWords } from '../../../shared/support/words';
import { formatDay, isoDay } from '../../../shared/time/format';
import { midnightOf, type Zone } from '../../../shared/time/zone';
import { saveFile } from '../../components/save-file';
import { tell } from '../../store/ui';
import { dropTask, runTask } from '../../store/work/tasks';
import { inWorker } from '../../store/work/worker';
import { contentsNow } from '../../store/workspace/loaded';
import { useProgramme } from '../../store/workspace/programme';
import { useWorkingCopy } from '../../store/workspace/working-copy';
import { useIsReadingHalted } from '../code/unread-code';
import { ShareDialog } from './share-dialog';

interface Props {
  readonly members: readonly Member[];
  /** The days on screen. */
  readonly period: DayRange;
  /** The days begin and end in this zone, and the report gives each start in it too. */
  readonly zone: Zone;
}

/** Whoever gets the file cannot see the view's warning, and would take it for the whole programme. */
function whyNotShared(isHalted: boolean): string | null {
  const { codeStatus: status } = useWorkingCopy.getState();
  if (typeof status === 'object')
    return `Nothing was saved, because the file would lack the schedules in code. ${status.problem}`;
  return isHalted
    ? 'Nothing was saved, because the code has not been read as it is now. Choose Resume in the bar below.'
    : null;
}

function whatItLacks({ inCode }: Programme, undated: readonly string[]): string {
  const unread = unique(unreadIn(inCode.roots).map(({ place }) => place.file));
  return [
    undated.length > 0 &&
      `No windows are listed for ${someInWords(undated)}: the dates cannot be worked out.`,
    unread.length > 0 && `Not all of ${someInWords(unread)} could be read, so schedules may be missing.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Saves the windows of these schedules for other people. */
export function ShareMenu({ members, period, zone }: Props): ReactElement {
  const programme = useProgramme();
  const isHalted = useIsReadingHalted();
  const [isChoosing, setChoosing] = useState(false);

  const share = (format: CalendarFormat, days: DayRange): void => {
    const refusal = whyNotShared(isHalted);
    if (refusal) return tell('error', refusal);
    const chosen = new Set(members);
    const positions = programme.members.flatMap((member, position) => (chosen.has(member) ? position : []));
    const [from, to] = [midnightOf(zone, days.from), midnightOf(zone, days.to + 1)];
    const [input, sources] = [{ format, members: positions, zoneName: zone.name, from, to }, contentsNow()];
    dropTask('Writing the file to share');
    void runTask('Writing the file to share', async (running) => {
      try {
        const { text, undated } = await inWorker(running, 'share', input, sources);
        saveFile(
          `${programme.name}-patch-windows-${isoDay(days.from)}-to-${isoDay(days.to)}.${format}`,
          text,
          calendarWriters[format].mediaType,
        );
        const lacks = whatItLacks(programme, undated);
        if (lacks) tell('info', lacks);
      } catch (error) {
        if (!running.signal.aborted) tell('error', messageOf(error));
      }
    });
  };

  return (
    <>
      <Menu>
        <MenuTrigger disableButtonEnhancement>
          <MenuButton icon={<Share16Regular />} disabled={members.length === 0}>
            Share
          </MenuButton>
        </MenuTrigger>
        <MenuPopover>
          <MenuList>
            <MenuGroup>
              <MenuGroupHeader>
                {formatDay(period.from)} to {formatDay(period.to)}
              </MenuGroupHeader>
              {calendarFormats.map((format) => (
                <MenuItem key={format} onClick={() => share(format, period)}>
                  {calendarWriters[format].label}
                </MenuItem>
              ))}
            </MenuGroup>
            <MenuDivider />
            <MenuItem onClick={() => setChoosing(true)}>Another period…</MenuItem>
          </MenuList>
        </MenuPopover>
      </Menu>
      {isChoosing && (
        <ShareDialog period={period} zone={zone} onShare={share} onClose={() => setChoosing(false)} />
      )}
    </>
  );
}
