import { actOn } from '../../diagnostics/finding';
import { startAtComingRun } from '../fixed-start';
import type { CheckRule } from '../rule';

export const startDrifts: CheckRule = {
  code: 'start-drifts',
  severity: 'warning',
  summary: 'The start comes from the current time and is not ignored, so every plan shows a change.',
  *checkCode(code, context) {
    const { start, resource, root } = code;
    if (start.source !== 'clock') return;
    const isTemplate = root.language === 'arm';
    // Only a resource block has a lifecycle, and a deployment's would have to ignore its whole template.
    const canIgnore =
      !isTemplate && resource.kind !== 'module' && (resource.parent?.kind ?? 'module') === 'module';
    const effect = isTemplate ? 'every deployment moves it' : 'every plan shows a change';
    const advice = canIgnore ? 'Add it to ignore_changes' : 'Give it a date';
    yield {
      origin: start.origin,
      message: `The start comes from the current time, so ${effect}. ${advice}.`,
      fixes: canIgnore
        ? [actOn('Ignore changes to the start', code.key, 'ignoreStartChanges')]
        : startAtComingRun(code, context),
    };
  },
};
