import { remove, setTo } from '../../diagnostics/finding';
import { within } from '../../diagnostics/origin';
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
    if (
      first &&
      updates.every(({ classifications, include }) => classifications.length + include.length === 0)
    ) {
      const origin = within(first.origin, 'classifications');
      yield {
        origin,
        message:
          'This schedule would install nothing. Choose a classification, or name an update to include.',
        fixes: [setTo(`Use ${listInWords(defaultClassifications)}`, origin, defaultClassifications)],
      };
    }
  },
};
