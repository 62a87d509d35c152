import type { Framework } from '../../../model/rules';

const MESSAGES = `Awake Start Update FixedUpdate LateUpdate Reset CreateGUI OnEnable OnDisable OnDestroy OnValidate
  OnGUI OnSceneGUI OnDrawGizmos* OnCollision* OnTrigger* OnMouse* OnApplication* OnBecame* OnAnimator* OnParticle*
  OnControllerColliderHit OnJointBreak* OnPreCull OnPreRender OnPostRender OnRender* OnWillRenderObject OnAudioFilterRead
  OnTransform*Changed OnBeforeTransformParentChanged OnRectTransform* OnCanvas*Changed OnDidApplyAnimationProperties
  OnFocus OnLostFocus OnHierarchyChange OnInspectorUpdate OnProjectChange OnSelectionChange OnWizard* OnPreprocess*
  OnPostprocess* OnWill*`;
const SCRIPTS =
  '*Behaviour ScriptableObject ScriptableWizard Editor EditorWindow AssetPostprocessor AssetModificationProcessor';

export const unity: Framework = {
  name: 'Unity',
  packages: 'UnityEngine*',
  imports: 'UnityEngine UnityEditor',
  rules: [
    { kind: 'class', extends: SCRIPTS, is: 'entry', reason: 'a script that a Unity scene or asset can hold' },
    { within: { kind: 'class', extends: '*' }, named: MESSAGES, is: 'hook', reason: 'a Unity message' },
    // Events that are wired up in a scene or an animation name their method there.
    {
      within: { extends: SCRIPTS },
      kind: 'method',
      public: true,
      is: 'possible',
      reason: 'a method that a Unity scene can name',
    },
    {
      annotated:
        'RuntimeInitializeOnLoadMethod InitializeOnLoad* MenuItem ContextMenu DidReloadScripts PostProcessBuild OnOpenAsset CustomEditor CustomPropertyDrawer',
      is: 'entry',
      reason: 'called by Unity',
    },
    {
      annotated:
        'RequireComponent DisallowMultipleComponent AddComponentMenu CreateAssetMenu ExecuteInEditMode ExecuteAlways',
      is: 'inert',
    },
  ],
};
