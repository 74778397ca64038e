import {
  ownFunctions,
  ownNamespace,
  startLeadMinutes,
  type OwnFunction,
} from '../../../syntax/arm/own-functions';
import { toJson } from '../../../syntax/arm/template';
import { minuteMs } from '../../../time/calendar';
import { parseInstant } from '../../../time/parse';
import { Unknown } from '../../datum';
import { changesIn } from '../../pause-list';
import { Departure, Timeline } from '../../timeline';
import { fixed, jsonOf, type TemplateValue } from '../value';
import type { FunctionCall } from './call';
import { CurrentTime } from './dates';

// What the functions of an exported template mean while the time of the deployment is unknown.

/** A template deletes nothing. So a run that is left out because it is about to start still happens. */
function isBefore(call: FunctionCall): TemplateValue | undefined {
  const time = parseInstant(call.text(0));
  return time === null
    ? undefined
    : call.result(new Departure(call.place, time, startLeadMinutes * minuteMs + 1));
}

function startInForce(call: FunctionCall): TemplateValue | undefined {
  const changes = changesIn(call.whole(call.arg(1)), 'arm');
  const reason = 'The template moves the start for each of its pauses.';
  const unknown = new Unknown(reason, call.place, { kind: 'clock', isStored: false });
  return changes && fixed(new Timeline(unknown, call.text(0), changes), call.arg(0).place(), reason);
}

/** A later run as the start leaves the coming runs as they are. */
const nextRun = (call: FunctionCall): TemplateValue => call.arg(0);

const meanings: Readonly<Record<OwnFunction, (call: FunctionCall) => TemplateValue | undefined>> = {
  isBefore,
  startInForce,
  nextRun,
};

const byName = new Map(
  Object.entries(ownFunctions).map(([name, definition]) => [
    `${ownNamespace}.${name}`,
    { code: JSON.stringify(toJson(definition)), meaning: new Map(Object.entries(meanings)).get(name) },
  ]),
);

/** Undefined for any other function, one that was edited, and a time that is given. Each takes the time last. */
export function followOwnFunction(call: FunctionCall): TemplateValue | undefined {
  const own = byName.get(call.name);
  const definition = call.scope.definitionOf(call.name);
  if (!own || !definition || !(call.args.at(-1)?.content() instanceof CurrentTime)) return undefined;
  return JSON.stringify(jsonOf(definition)) === own.code ? own.meaning?.(call) : undefined;
}
