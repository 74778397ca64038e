import { Button, Link } from '@fluentui/react-components';
import { FolderOpen20Regular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { notBuilt } from '../../../shared/code/read/bicep/build';
import { describeUnread } from '../../../shared/code/unread';
import type { Template } from '../../../shared/project/templates';
import { RootsButton } from '../../components/roots-button';
import { SeverityIcon } from '../../components/severity-icon';
import { WorkButton } from '../../components/work';
import { addFromTemplate } from '../../store/edit/schedules';
import { ask } from '../../store/host';
import { enter, openExample, openRecent, pickFolder } from '../../store/session';
import { buildBicepFiles } from '../../store/terraform/bicep';
import { attempt, useUi } from '../../store/ui';
import { useCodeSchedules } from '../../store/workspace/code-schedules';
import { useWorkingCopy } from '../../store/workspace/working-copy';
import { UnreadCode } from '../code/unread-code';
import { TemplateCards } from './template-cards';

async function startInPickedFolder(template: Template): Promise<void> {
  const session = await ask('folder.pick', null);
  await enter(session);
  if (session) addFromTemplate(template);
}

function FolderButtons({ isPrimary }: { readonly isPrimary?: boolean }): ReactElement | null {
  if (!useUi(({ session }) => session?.isDesktop)) return null;
  return (
    <div className="row">
      <Button
        appearance={isPrimary ? 'primary' : 'secondary'}
        icon={<FolderOpen20Regular />}
        onClick={pickFolder}
      >
        Open a folder…
      </Button>
      <Button onClick={openExample}>Explore the example</Button>
    </div>
  );
}

/** The first start, before any folder is open. */
export function Welcome(): ReactElement {
  const recent = useUi(({ session }) => session?.recent);
  return (
    <main className="welcome">
      <h2>Patch schedules that you can see coming</h2>
      <p className="muted">
        Open your Terraform repository to see when each machine is patched, or design Azure patch schedules
        and export them as Terraform or ARM. You need no Azure login.
      </p>
      <FolderButtons isPrimary />
      <h3>Start from a template, in a folder that you choose</h3>
      <TemplateCards onPick={(template) => attempt(startInPickedFolder(template))} />
      {recent && recent.length > 0 && <h3>Recent folders</h3>}
      <div className="stack tight">
        {recent?.map((path) => (
          <Link key={path} as="button" onClick={() => openRecent(path)}>
            {path}
          </Link>
        ))}
      </div>
    </main>
  );
}

/** A folder is open, but it has no project file, or one that cannot be read. */
export function NoProject(): ReactElement {
  const problem = useWorkingCopy(({ storedProject }) => storedProject.problem);
  const { roots, schedules } = useCodeSchedules();
  const isUnread = useWorkingCopy(({ codeStatus }) => codeStatus === 'unread');
  const hasUnbuiltBicep = roots.some(({ problems }) => problems.some(({ message }) => message === notBuilt));
  if (isUnread && !problem) return <UnreadCode />;
  if (problem) {
    return (
      <div className="welcome">
        <h2>The project file cannot be opened</h2>
        <div className="note note-error">
          <SeverityIcon severity="error" />
          <span className="wrapping">{problem}</span>
        </div>
        <p className="muted">
          Patchwindow has not changed the file. Fix it in your editor, and it opens here as soon as you save
          it.
        </p>
      </div>
    );
  }
  return (
    <div className="welcome">
      <h2>This folder has no project yet</h2>
      <p className="muted">Start from a template. Saving writes one file to this folder, patchwindow.json.</p>
      <TemplateCards onPick={addFromTemplate} />
      {roots.length > 0 && schedules.length === 0 && (
        <div className="row">
          <span className="muted wrapping">
            {hasUnbuiltBicep
              ? 'The Bicep code here may hold schedules. Patchwindow can read it after bicep build has run.'
              : (describeUnread(roots) ?? 'No schedule was found in the code here.')}
          </span>
          {hasUnbuiltBicep ? (
            <WorkButton work={buildBicepFiles}>Run bicep build</WorkButton>
          ) : (
            <RootsButton>Input variables…</RootsButton>
          )}
        </div>
      )}
      <FolderButtons />
    </div>
  );
}
