import { Button } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { Finding } from '../../shared/diagnostics/finding';
import { pathStartsWith, type JsonPath } from '../../shared/support/json';
import { rememberingLast } from '../../shared/support/remember';
import { useFindings } from '../store/checks/findings';
import { applyFix, pathOf } from '../store/edit/values';
import { SupplyButton } from './code-field';
import { Note } from './note';
import { PlaceLink } from './place-link';

/** Each field of a form asks, so the findings of the whole programme are gone through once for them all. */
const lastWithin = rememberingLast((findings: readonly Finding[], ...top: JsonPath) =>
  findings.filter((finding) => pathStartsWith(pathOf(finding) ?? [], top)),
);

/** The findings about a value and everything inside it. */
export function useFindingsAt(path: JsonPath): Finding[] {
  const [list = '', item = ''] = path;
  const all = useFindings();
  return (path.length > 1 ? lastWithin(all, list, item) : all).filter((finding) =>
    pathStartsWith(pathOf(finding) ?? [], path),
  );
}

export function FixButtons({ finding }: { readonly finding: Finding }): ReactElement {
  return (
    <>
      {finding.fixes.map((fix) => (
        <Button key={fix.label} size="small" onClick={() => applyFix(fix)}>
          {fix.label}
        </Button>
      ))}
      {finding.code === 'value-unknown' && <SupplyButton path={pathOf(finding) ?? []} />}
    </>
  );
}

export function FindingNotes({ findings }: { readonly findings: readonly Finding[] }): ReactElement {
  return (
    <>
      {findings.map((finding, index) => (
        <Note
          key={index}
          severity={finding.severity}
          code={finding.code}
          actions={
            (finding.fixes.length > 0 || finding.code === 'value-unknown') && <FixButtons finding={finding} />
          }
        >
          {finding.message}{' '}
          {finding.origin?.kind === 'code' && finding.origin.line !== null && (
            <PlaceLink place={{ file: finding.origin.file, line: finding.origin.line }} />
          )}
        </Note>
      ))}
    </>
  );
}

/** The findings about a value that none of its listed parts shows. */
export function OtherFindings({
  path,
  shownAt,
}: {
  readonly path: JsonPath;
  readonly shownAt: readonly string[];
}): ReactElement {
  const findings = useFindingsAt(path).filter(
    (finding) => !shownAt.includes(String(pathOf(finding)?.[path.length])),
  );
  return <FindingNotes findings={findings} />;
}
