import type { RootOffer } from '../../shared/api/answers.ts';
import type { Place } from '../../shared/model/place.ts';

type Shown =
  | { is: 'paste'; text?: string }
  | { is: 'palette' | 'help' | 'history' | 'export' }
  | { is: 'roots'; roots: RootOffer[]; choose: (root: string) => void }
  | { is: 'compare'; earlier: string; later: string }
  | { is: 'source'; place: Place };

/** One dialog at a time. */
class Dialogs {
  shown = $state.raw<Shown>();

  show = (dialog: Shown) => void (this.shown = dialog);
  close = () => void (this.shown = undefined);
}

export const dialogs = new Dialogs();
