import { useEffect, useState, type ReactElement } from 'react';
import type { ModulePlan } from '../../../shared/modules/design/create';
import { EmptyState } from '../../components/empty-state';
import { followModules } from '../../store/checks/linting';
import { selectModule, useModuleView } from '../../store/views/module-view';
import { useWorkingCopy } from '../../store/workspace/working-copy';
import { UnreadCode } from '../code/unread-code';
import { SuppressDialog } from './lint-notes';
import { ModuleCode } from './module-code';
import { ModuleEditor } from './module-editor';
import { ModuleList } from './module-list';
import { NewModuleDialog } from './new-module-dialog';
import { roleChoices } from './roles';

export function ModulesView(): ReactElement {
  const status = useWorkingCopy((state) => state.codeStatus);
  const tree = useWorkingCopy((state) => state.tree);
  const folder = useModuleView((state) => state.folder);
  const [creating, setCreating] = useState<ModulePlan['role'] | null>(null);
  const module = (folder === null ? undefined : tree.at(folder)) ?? tree.modules[0];

  useEffect(followModules, []);
  useEffect(() => {
    if (module && module.folder !== folder) selectModule(module.folder);
  }, [module, folder]);

  if (status === 'unread') return <UnreadCode />;
  if (status !== 'read') return <EmptyState title="The modules cannot be read">{status.problem}</EmptyState>;
  return (
    <div className="schedules-view modules-view">
      <ModuleList tree={tree} selected={module} onCreate={setCreating} />
      {module ? (
        <>
          <ModuleEditor key={module.folder} tree={tree} module={module} />
          <ModuleCode tree={tree} module={module} />
        </>
      ) : (
        <div className="welcome">
          <h2>Design your first module</h2>
          <p className="muted">
            This folder has no Terraform files yet. Choose the kind of module to start with. You review every
            file before it is written.
          </p>
          <div className="cards">
            {roleChoices.map(({ role, title, summary }) => (
              <button key={role} type="button" className="card-button" onClick={() => setCreating(role)}>
                <strong>{title}</strong>
                <span className="muted small">{summary}</span>
              </button>
            ))}
          </div>
        </div>
      )}
      <SuppressDialog />
      {creating && <NewModuleDialog role={creating} sibling={module} onClose={() => setCreating(null)} />}
    </div>
  );
}
