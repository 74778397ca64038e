import { ChevronDown16Regular, ChevronRight16Regular } from '@fluentui/react-icons';
import { useEffect, useRef, type ReactElement, type ReactNode } from 'react';
import { worstFirst } from '../../../../shared/diagnostics/finding';
import type { Operation } from '../../../../shared/modules/tree/editor';
import type { Placed } from '../../../../shared/modules/tree/module';
import { folderOf } from '../../../../shared/support/paths';
import { SeverityIcon } from '../../../components/severity-icon';
import { useModuleFindings } from '../../../store/checks/lint';
import { cardOf, isIn, openCard, useModuleView } from '../../../store/views/module-view';
import { LintNotes } from '../lint-notes';
import { RemoveButton } from './buttons';

interface Props {
  readonly placed: Placed;
  readonly title: string;
  readonly summary?: string | undefined;
  readonly remove: () => Operation;
  /** Only drawn while the card is open. */
  readonly children: ReactNode;
}

/** One block of the module. One card is open at a time, and the code view follows it. */
export function Card({ placed, title, summary, remove, children }: Props): ReactElement {
  const isOpen = useModuleView(({ card }) => card === cardOf(placed));
  const findings = worstFirst(
    useModuleFindings(folderOf(placed.file.path)).filter(({ path, range }) => isIn(placed, path, range)),
  );
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isOpen) element.current?.firstElementChild?.scrollIntoView({ block: 'nearest' });
  }, [isOpen]);
  return (
    <div ref={element} className="block-card" role="group" aria-label={title}>
      <div className="row block-heading">
        <button
          type="button"
          className="list-item"
          aria-expanded={isOpen}
          onClick={() => openCard(isOpen ? undefined : placed)}
        >
          {isOpen ? <ChevronDown16Regular /> : <ChevronRight16Regular />}
          <code className="cut">{title}</code>
          <span className="muted small cut spacer">{summary}</span>
          {findings[0] && <SeverityIcon severity={findings[0].severity} />}
        </button>
        {isOpen && <RemoveButton what={title} remove={remove} />}
      </div>
      {isOpen && (
        <div className="stack block-body">
          {children}
          <LintNotes findings={findings} />
        </div>
      )}
    </div>
  );
}
