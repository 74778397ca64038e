import type { ReactElement } from 'react';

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
