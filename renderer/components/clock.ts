import { minuteOfDay } from '../../shared/time/calendar';
import { formatClock } from '../../shared/time/format';
import { parseWallTime } from '../../shared/time/parse';

/** "9:30", "930" and "9.30 am" are all 09:30, and "21" is 21:00. */
export function clockOf(typed: string): string | null {
  const [, hours, minutes = '00', half = ''] =
    /^(\d\d?)(?:[:.]?(\d\d))?\s*([ap]m)?$/i.exec(typed.trim()) ?? [];
  const parsed = parseWallTime(`2000-01-01 ${hours}:${minutes}${half}`);
  return 'time' in parsed ? formatClock(minuteOfDay(parsed.time)) : null;
}
