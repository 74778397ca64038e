import { firstExportedYear } from '../project/read/project';
import { formatOffset, isoInUtc } from '../time/format';
import { periodsBetween, type Zone } from '../time/zone';

/** A zone's UTC offset from each instant on, and the instant at which that table ends. */
export function offsetTable(
  zone: Zone,
  horizonYear: number,
): { until: string; from: Record<string, string> } {
  const until = Date.UTC(horizonYear + 1, 0);
  const offsets = periodsBetween(zone, Date.UTC(firstExportedYear, 0), until).map(
    ({ from, offsetMinutes }) => [isoInUtc(from), formatOffset(offsetMinutes)] as const,
  );
  return { until: isoInUtc(until), from: Object.fromEntries(offsets) };
}
