import { expect, it } from 'vitest';
import { applyGroupFix } from '../../../renderer/store/edit/group-fix';
import { workspaceNow } from '../../../renderer/store/workspace/loaded';
import { fixForAll } from '../../../shared/checks/groups';
import { check } from '../../../shared/workspace/check';
import { now, project, schedule } from '../../support/projects';
import { inCode } from '../../support/rings';
import { scratch } from '../../support/scratch';
import { openWindow } from '../../support/window';

it('fixes like findings in the project and in the code as one step', async () => {
  const files = {
    'patchwindow.json': JSON.stringify(
      project([schedule({ durationMinutes: 240, assignedElsewhere: true })]),
    ),
    'main.tf': ['a', 'b'].map((name) => inCode(name, 4, { duration: '"04:00"' })).join('\n'),
  };
  const page = await openWindow(scratch(files));
  applyGroupFix(fixForAll(check(workspaceNow(), now)));
  expect(check(workspaceNow(), now)).toEqual([]);
  page.undo();
  expect(page.files()).toEqual(files);
});
