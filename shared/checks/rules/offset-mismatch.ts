import { actOn } from '../../diagnostics/finding';
import { listInWords } from '../../support/words';
import { modulo } from '../../time/calendar';
import { formatClock, formatOffset } from '../../time/format';
import { startAtComingRun } from '../fixed-start';
import type { CheckRule } from '../rule';

export const offsetMismatch: CheckRule = {
  code: 'offset-mismatch',
  severity: 'warning',
  summary: "The UTC offset of the start is not the zone's on that date.",
  *checkCode(code, context) {
    const { mismatch, origin: place } = code.start;
    if (!mismatch) return;
    const { zone, offset, written, runsAt } = mismatch;
    const time = formatClock(written);
    const utc = modulo(written - offset, 24 * 60);
    const inUtc = offset === 0 || runsAt.includes(utc) ? '' : `, which is ${formatClock(utc)} UTC`;
    const isSeasonal = runsAt.length > 1;
    const outcome =
      code.schedule.kind === 'automation-update' ? '. An update configuration ignores the offset' : inUtc;
    yield {
      origin: place,
      message:
        `The start is written as ${time}${formatOffset(offset)}${outcome}, so it runs at ` +
        `${listInWords(runsAt.map(formatClock), 'or')} in ${zone.name}. ` +
        (isSeasonal
          ? 'No fixed offset is right all year: write a start with a date.'
          : "Write the zone's own offset."),
      fixes: isSeasonal
        ? startAtComingRun(code, context)
        : [actOn(`Run at ${time}, with the zone's offset`, code.key, 'startOffset')],
    };
  },
};
