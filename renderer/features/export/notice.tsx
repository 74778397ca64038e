import type { ReactElement } from 'react';
import { SeverityIcon } from '../../components/severity-icon';

/** The lines after a notice's first are commands. */
export function NoticeText({ notice }: { readonly notice: string }): ReactElement {
  const [words, ...commands] = notice.split('\n');
  return (
    <div className="stack tight notice-text">
      <span className="wrapping">{words}</span>
      {commands.length > 0 && <pre className="command">{commands.join('\n')}</pre>}
    </div>
  );
}

export function Notice({
  notice,
  isGrave,
}: {
  readonly notice: string;
  readonly isGrave: boolean;
}): ReactElement {
  const severity = isGrave ? 'warning' : 'info';
  return (
    <div className={`note note-${severity}`}>
      <SeverityIcon severity={severity} />
      <NoticeText notice={notice} />
    </div>
  );
}
