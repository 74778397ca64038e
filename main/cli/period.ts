import type { Command } from 'commander';
import { aYearAfter } from '../../shared/programme/usual-period';
import { UserError } from '../../shared/support/user-error';
import type { Instant } from '../../shared/time/calendar';
import { instantArgument, type ClockOptions } from './options';

export interface PeriodOptions extends ClockOptions {
  /** Only `calendar` has it. */
  readonly from?: Instant;
  readonly to?: Instant;
}

export function addPeriodOption(command: Command): Command {
  return command.option(
    '--to <instant>',
    'only windows that start before this (default: 12 months on)',
    instantArgument,
  );
}

export function periodFrom({
  now = Date.now(),
  from,
  to = aYearAfter(from ?? now),
}: PeriodOptions): Required<PeriodOptions> {
  if (from !== undefined && to <= from) throw new UserError('--to must be later than --from.');
  if (to <= (from ?? now))
    throw new UserError('--to must be later than now. To look back, give --now as well.');
  return { now, from: from ?? now, to };
}
