import type { ReactElement } from 'react';
import type { Finding } from '../../../shared/diagnostics/finding';
import { counted } from '../../../shared/support/words';
import { useReveal } from '../../components/field';
import { FindingNotes } from '../../components/findings';
import { useChecks } from '../../store/checks/findings';
import { pathOf } from '../../store/edit/values';

interface Props {
  readonly findings: readonly Finding[];
  readonly mostShown: number;
}

/** The first few, each led by its schedule's name. The Problems panel has them all. */
export function FewFindings({ findings, mostShown }: Props): ReactElement {
  const named = findings
    .slice(0, mostShown)
    .map((each) => (each.schedule ? { ...each, message: `${each.schedule}: ${each.message}` } : each));
  const more = findings.length - named.length;
  return (
    <>
      <FindingNotes findings={named} />
      {more > 0 && <span className="hint">And {counted(more, 'more problem')}.</span>}
    </>
  );
}

export function RingFindings(): ReactElement | null {
  const findings = useChecks().ofProgramme.filter(
    (finding) => finding.code.startsWith('ring-') && pathOf(finding)?.[0] !== 'soakHours',
  );
  const element = useReveal(['ringOf']);
  return findings.length === 0 ? null : (
    <div className="stack tight" ref={element}>
      <FewFindings findings={findings} mostShown={3} />
    </div>
  );
}
