import { useEffect, useMemo, useState } from 'react';
import { horizonOf } from '../../../shared/checks/check';
import { patchGaps, patchGapsInSteps, type Gap } from '../../../shared/programme/freezes/gaps';
import { mapInSteps, type Steps } from '../../../shared/support/steps';
import { useIsLarge } from '../../store/checks/findings';
import { useUi } from '../../store/ui';
import { dropTask, inSlices, runTask } from '../../store/work/tasks';
import { useCoverage, useProgramme } from '../../store/workspace/programme';

/** Undefined while those of a large programme are being looked for. Earlier ones would offer fixes for other runs. */
export function useGaps(): readonly Gap[] | undefined {
  const [programme, coverage, isLarge] = [useProgramme(), useCoverage(), useIsLarge()];
  const now = useUi((state) => state.now);
  const [last, setLast] = useState<{ of: typeof coverage; gaps: readonly Gap[] }>();
  useEffect(() => {
    if (!isLarge) return undefined;
    function* search(): Steps<Gap[]> {
      // The first gap would otherwise match every schedule with its machines in one step.
      yield* mapInSteps(programme.members, coverage.reachOf, [0, 0.3]);
      return yield* patchGapsInSteps(programme, coverage, now, horizonOf(now), [0.3, 1]);
    }
    void runTask('Looking for gaps', async (running) =>
      setLast({ of: coverage, gaps: await inSlices(running, search()) }),
    );
    return () => dropTask('Looking for gaps');
  }, [programme, coverage, isLarge, now]);
  return useMemo(() => {
    if (isLarge) return last?.of === coverage ? last.gaps : undefined;
    return patchGaps(programme, coverage, now, horizonOf(now));
  }, [programme, coverage, isLarge, now, last]);
}
