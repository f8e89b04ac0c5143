/** A file, or a folder if it has no data. */
export interface Entry {
  path: string;
  modified: number;
  data: Uint8Array | null;
}

/** What is stored of a path. Of two changes to it, the one with the higher `order` holds. */
export interface Change extends Entry {
  order: number;
  isRemoval?: boolean;
}
