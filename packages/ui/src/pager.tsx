import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { VNode } from "preact";

interface PagerProps {
  what: string;
  offset: number;
  pageSize: number;
  total: number;
  onMove(offset: number): void;
}

export function Pager({ what, offset, pageSize, total, onMove }: PagerProps): VNode | null {
  if (total <= pageSize && offset === 0) return null;
  const [first, last, all] = [offset + 1, Math.min(offset + pageSize, total), total].map((value) =>
    value.toLocaleString("en"),
  );
  return (
    <div class="pager">
      <span>{`${what} ${first}–${last} of ${all}`}</span>
      <button type="button" disabled={offset === 0} onClick={() => onMove(Math.max(0, offset - pageSize))}>
        <ChevronLeft />
        Previous
      </button>
      <button type="button" disabled={offset + pageSize >= total} onClick={() => onMove(offset + pageSize)}>
        Next
        <ChevronRight />
      </button>
    </div>
  );
}
