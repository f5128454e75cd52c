import type { Output } from '../../../contract/operations.ts';
import { count } from '../../../contract/words.ts';
import { useQuery } from '../../client/use-query.ts';
import { Button } from '../../ui/button.tsx';
import { openDialog } from '../../ui/dialog.tsx';
import { bytes } from '../../ui/format.ts';
import { Answer } from '../../ui/states.tsx';
import { useHomePath, useOverview } from '../import/store.ts';
import { ForgetDialog } from '../organise/forget-dialog.tsx';
import { groupProjects } from '../projects/project-model.ts';
import { useSessions } from '../sessions/store.ts';
import { Section } from './section.tsx';

/** Asked for apart from the other settings, since adding it up takes a second in a large library. */
export function LibrarySize() {
  const counted = useSessions((state) => state.counted);
  const query = useQuery('settings.storedBytes', {}, counted);
  return <Answer query={query}>{(storedBytes) => <ProjectSizes storedBytes={storedBytes} />}</Answer>;
}

function ProjectSizes({ storedBytes }: { storedBytes: Output<'settings.storedBytes'> }) {
  const { sessions, places } = useSessions();
  const path = useOverview((overview) => overview?.libraryPath ?? '');
  const homePath = useHomePath();
  const sizes = new Map(storedBytes);
  const projects = groupProjects(
    [...sessions.values()].map((session) => ({ ...session, addedDirectories: [] })),
    places,
  )
    .map((project) => ({ ...project, size: project.sessions.reduce((sum, { key }) => sum + (sizes.get(key) ?? 0), 0) }))
    .toSorted((a, b) => b.size - a.size);
  return (
    <Section
      title="Library"
      hint={`${bytes(storedBytes.reduce((sum, [, size]) => sum + size, 0))} compressed, and a search index, in ${homePath(path)}`}
    >
      <div className="stack tight">
        {projects.map((project) => (
          <div key={project.path} className="line size-row">
            <span className="grow clip" title={project.path}>
              {project.name}
            </span>
            <span className="muted">{count(project.sessions.length, 'session')}</span>
            <progress aria-label={`Size of ${project.name}`} value={project.size} max={projects[0]?.size} />
            <span className="size">{bytes(project.size)}</span>
            <Button
              tone="quiet"
              aria-label={`Forget ${project.name}`}
              onClick={() =>
                openDialog(
                  <ForgetDialog sessions={project.sessions} project={{ name: project.name, level: 'repository' }} />,
                )
              }
            >
              Forget…
            </Button>
          </div>
        ))}
      </div>
    </Section>
  );
}
