AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: Masthead turns a week of feeds into a debated, reviewed newsletter draft.

Globals:
  Function:
    Runtime: python3.13
    Architectures: [arm64]
    Handler: app.handler
    MemorySize: 512
    Timeout: 900
    Environment:
      Variables:
        MASTHEAD_TABLE: !Ref Table

Resources:
  Table:
    Type: AWS::DynamoDB::Table
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}

  Week:
    Type: AWS::Serverless::StateMachine
    Properties:
      DefinitionUri: statemachine/week.asl.json
      DefinitionSubstitutions:
        Prepare: !GetAtt PrepareFunction.Arn
        Evaluate: !GetAtt EvaluateFunction.Arn
        RollCall: !GetAtt RollCallFunction.Arn
        Shortlist: !GetAtt ShortlistFunction.Arn
        QuickTakes: !GetAtt QuickTakesFunction.Arn
        Frame: !GetAtt FrameFunction.Arn
        Challenge: !GetAtt ChallengeFunction.Arn
        Thesis: !GetAtt ThesisFunction.Arn
        Picks: !GetAtt PicksFunction.Arn
        Draft: !GetAtt DraftFunction.Arn
        Review: !GetAtt ReviewFunction.Arn
        Publish: !GetAtt PublishFunction.Arn
        RecordFailure: !GetAtt RecordFailureFunction.Arn

  PrepareFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/prepare

  EvaluateFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/evaluate

  RollCallFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/roll_call

  ShortlistFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/shortlist

  QuickTakesFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/quick_takes

  FrameFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/frame

  ChallengeFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/challenge

  ThesisFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/thesis

  PicksFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/picks

  DraftFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/draft

  ReviewFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/review

  PublishFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/publish

  RecordFailureFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/record_failure

  IngestFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/ingest
