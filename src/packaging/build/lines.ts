const LINES_OF_A_BLOCK = 64;

/** Many short lines, joined as they come, so that none lives long enough for the garbage collector to copy it. */
export class Lines {
  private readonly blocks: string[] = [];
  private latest: string[] = [];
  private readonly separator: string;

  constructor(separator: string) {
    this.separator = separator;
  }

  add(line: string): void {
    if (this.latest.push(line) < LINES_OF_A_BLOCK) return;
    this.blocks.push(this.latest.join(this.separator));
    this.latest = [];
  }

  text(): string {
    return [...this.blocks, ...this.latest].join(this.separator);
  }
}
