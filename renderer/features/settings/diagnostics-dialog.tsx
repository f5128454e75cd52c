import { CircleAlert, CircleCheck } from 'lucide-react';
import { useQuery } from '../../client/use-query.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Answer } from '../../ui/states.tsx';

export function DiagnosticsDialog() {
  return (
    <Dialog title="Diagnostics" size="wide">
      <Answer query={useQuery('settings.diagnose', {})}>
        {(checks) =>
          checks.map(({ subject, ok, detail }) => {
            const Icon = ok ? CircleCheck : CircleAlert;
            return (
              <div key={subject + detail} className="notice-line">
                <Icon
                  className={ok ? 'good' : 'bad'}
                  role="img"
                  aria-hidden={false}
                  aria-label={ok ? 'Fine' : 'Fault'}
                />
                <strong className="setting-name">{subject}</strong>
                <span className="grow wrap">{detail}</span>
              </div>
            );
          })
        }
      </Answer>
    </Dialog>
  );
}
