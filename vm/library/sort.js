// A stable merge sort of lists (dense arrays internal to the library). The result is a permutation
// of the input even if the comparator is inconsistent.

const INSERTION_SORT_MAX_LENGTH = 8;

const sortByInsertion = (list, start, end, comparator) => {
  for (let index = start + 1; index < end; index++) {
    const value = list[index];
    let insertIndex = index;
    for (; insertIndex > start; insertIndex--) {
      const previousValue = list[insertIndex - 1];
      if (!(comparator(value, previousValue) < 0)) break;
      list[insertIndex] = previousValue;
    }
    list[insertIndex] = value;
  }
};

// Merges the sorted ranges [`start`, `middle`) and [`middle`, `end`) of `list` in place, using
// `scratch` for a copy of the first.
const mergeRuns = (list, scratch, start, middle, end, comparator) => {
  let rightValue = list[middle];
  if (!(comparator(rightValue, list[middle - 1]) < 0)) return;
  const leftCount = middle - start;
  $listMove(scratch, 0, list, start, leftCount);
  let leftValue = scratch[0];
  let leftIndex = 0;
  let rightIndex = middle;
  for (let targetIndex = start; ; targetIndex++) {
    if (comparator(rightValue, leftValue) < 0) {
      list[targetIndex] = rightValue;
      if (++rightIndex === end) {
        $listMove(list, targetIndex + 1, scratch, leftIndex, leftCount - leftIndex);
        return;
      }
      rightValue = list[rightIndex];
    } else {
      list[targetIndex] = leftValue;
      if (++leftIndex === leftCount) return;
      leftValue = scratch[leftIndex];
    }
  }
};

const sortRange = (list, scratch, start, end, comparator) => {
  if (end - start <= INSERTION_SORT_MAX_LENGTH) {
    sortByInsertion(list, start, end, comparator);
    return;
  }
  const middle = (start + end) >> 1;
  sortRange(list, scratch, start, middle, comparator);
  sortRange(list, scratch, middle, end, comparator);
  mergeRuns(list, scratch, start, middle, end, comparator);
};

const sortList = (list, comparator) => {
  const scratch = list.length > INSERTION_SORT_MAX_LENGTH ? $listCopy(list) : undefined;
  sortRange(list, scratch, 0, list.length, comparator);
  return list;
};

// Sorts `list` in string order, converting each element to a string only once.
const sortListAsStrings = (list) => {
  if (list.length < 2) return list;
  const sortKeys = $listCopy(list);
  for (let i = 0; i < sortKeys.length; i++) sortKeys[i] = `${sortKeys[i]}`;
  return $sortByText(list, sortKeys);
};
