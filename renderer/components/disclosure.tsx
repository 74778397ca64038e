import type { ReactElement, ReactNode } from 'react';

/** An explanation that is too long to stand in a form unasked. */
export function Disclosure({
  summary,
  children,
}: {
  readonly summary: string;
  readonly children: ReactNode;
}): ReactElement {
  return (
    <details className="hint disclosure">
      <summary>{summary}</summary>
      <p className="wrapping">{children}</p>
    </details>
  );
}
