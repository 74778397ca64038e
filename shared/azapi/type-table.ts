/** The read-only property paths of each resource type, by `type@version` in lower case. */
export type TypeTable = Readonly<Record<string, readonly string[]>>;
