/** Takes the rows from `first` on, `count` of them, to the GPU. */
export interface RowUploader {
  uploadRows(first: number, count: number): void;
}

/** The rows of a texture that have changed since they were uploaded. */
export class ChangedRows {
  private readonly flags: Uint8Array;
  /** No row from here on has changed. */
  private end = 0;

  constructor(rows: number) {
    this.flags = new Uint8Array(rows + 1);
  }

  add(row: number): void {
    this.flags[row] = 1;
    if (row >= this.end) this.end = row + 1;
  }

  /** Hands over each run of changed rows, and forgets them. */
  flush(uploader: RowUploader): void {
    const { flags, end } = this;
    this.end = 0;
    for (let row = 0; row < end; row++) {
      const first = row;
      while (flags[row] === 1) flags[row++] = 0;
      if (row > first) uploader.uploadRows(first, row - first);
    }
  }
}
