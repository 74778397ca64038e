import { remove, setTo } from '../../diagnostics/finding';
import { within } from '../../diagnostics/origin';
import { installsNothing } from '../../schedule/model';
import { defaultClassifications } from '../../schedule/services';
import { listInWords } from '../../support/words';
import { reportInvalid, type CheckRule } from '../rule';

export const classificationInvalid: CheckRule = {
  code: 'classification-invalid',
  severity: 'error',
  summary: 'The service would refuse the chosen updates, or none are chosen.',
  *checkSchedule({ schedule: { updates }, service }) {
    yield* reportInvalid(updates.flatMap(({ classifications }) => classifications));
    const [first, second] = updates;
    if (first && second && service.patching?.singleOperatingSystem) {
      yield {
        origin: second.origin,
        message: `${service.label} patches one operating system per schedule. Keep one, and duplicate the schedule for the other.`,
        fixes: [remove(`Keep ${first.os}`, second.origin), remove(`Keep ${second.os}`, first.origin)],
      };
    }
    const empty = updates.filter(installsNothing);
    const [idle] = empty;
    if (!idle) return;
    const origin = within(idle.origin, 'classifications');
    const usual = setTo(`Use ${listInWords(defaultClassifications)}`, origin, defaultClassifications);
    const advice = 'Choose a classification, or name an update to include.';
    if (empty.length === updates.length)
      yield { origin, message: `This schedule would install nothing. ${advice}`, fixes: [usual] };
    else
      yield {
        origin,
        severity: 'warning',
        message: `This schedule would install nothing on ${idle.os} machines. ${advice}`,
        fixes: [usual, remove(`Turn ${idle.os} off`, idle.origin)],
      };
  },
};
