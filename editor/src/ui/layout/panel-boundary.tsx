import { RotateCw } from "lucide-react";
import { Component, type ReactNode } from "react";
import { Button } from "../controls/button.tsx";
import { SeverityIcon } from "../severity-icon.tsx";

interface PanelBoundaryProps {
  /** As in "The inspector stopped working". */
  readonly name: string;
  readonly children: ReactNode;
}

/** Keeps an exception in one part of the page from taking down the rest. */
export class PanelBoundary extends Component<PanelBoundaryProps, { readonly failure: string | undefined }> {
  override state: { readonly failure: string | undefined } = { failure: undefined };

  static getDerivedStateFromError(error: unknown) {
    return { failure: String(error) };
  }

  override render() {
    const { failure } = this.state;
    if (failure === undefined) return this.props.children;
    return (
      <div className="panel-failure" role="alert">
        <SeverityIcon severity="error" />
        <p>
          <strong>The {this.props.name} stopped working.</strong> Your graph is safe. If it stops again, undo the last
          edit. <code>{failure}</code>
        </p>
        <Button icon={RotateCw} onClick={() => this.setState({ failure: undefined })}>
          Bring it back
        </Button>
      </div>
    );
  }
}
