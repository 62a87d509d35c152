import type { Framework } from '../../../model/rules';

export const symfony: Framework = {
  name: 'Symfony',
  packages: 'symfony/framework-bundle symfony/symfony',
  imports: 'Symfony.Bundle',
  rules: [
    { annotated: 'Route', kind: 'method', is: 'entry', reason: 'a route handler' },
    {
      annotated:
        'Route AsController AsCommand AsEventListener AsMessageHandler AsDecorator AsTwig* As*Task As*Listener',
      is: 'entry',
      reason: 'a service that Symfony registers by its attribute',
    },
    {
      extends: `EventSubscriberInterface Console.Command.Command Twig.Extension.* Voter VoterInterface Kernel Bundle
        AbstractMigration Fixture ConstraintValidator`,
      is: 'entry',
      reason: 'a service that Symfony registers by its type',
    },
    {
      annotated:
        'Required PrePersist PostPersist PreUpdate PostUpdate PreRemove PostRemove PostLoad PreFlush Callback',
      kind: 'method',
      is: 'hook',
      reason: 'called by Symfony or Doctrine',
    },
    { annotated: 'IsGranted Cache Template', is: 'inert' },
    {
      files: '/src/**/*.php',
      kind: 'class',
      is: 'possible',
      reason: 'a service that the container may load',
    },
    {
      files: '/src/**/*.php',
      kind: 'method',
      public: true,
      named: 'get* set* is* has* add* remove* *Action',
      is: 'possible',
      reason: 'a method that a template, a form or a serializer may call',
    },
  ],
};
