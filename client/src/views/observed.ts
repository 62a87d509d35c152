import type { ObservedTest } from '../../../server/src/model/protocol';
import { placeOfTest, titleOfTest } from '../coverage/wording';
import { shortPlace } from '../text';
import type { Row } from './row';

export function observedRow(test: ObservedTest): Row {
  const place = placeOfTest(test);
  return {
    key: `${test.root ?? ''} ${test.testId}`,
    label: titleOfTest(test),
    description: place && shortPlace(place),
    icon: 'beaker',
    tooltip: [test.testId, 'The imported coverage saw it run this code.'],
    place,
  };
}
